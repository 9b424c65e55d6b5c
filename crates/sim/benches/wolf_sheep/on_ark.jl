# Times the comparison's own wolf-sheep model on Ark.jl: julia on_ark.jl SEED FOLDER
# It prints the animal-steps of a run, and the seconds of its quickest round.

const SEED = parse(Int, ARGS[1])
include(abspath(ARGS[2], "WolfSheep", "Ark", "WolfSheep.jl"))

const TICKS = 100
const ROUNDS = 5

function count_animals(world)
    count = 0
    for (entities,) in Query(world, (Energy,))
        count += length(entities)
    end
    return count
end

function time_a_run()
    random = Xoshiro(SEED)
    # The large setting: sheep, wolves, the grid, the grass's regrowth, and the two chances of birth.
    world = wolfsheep_model(random, 1000, 500, (100, 100), 10, 0.4, 0.2)
    steps = 0
    seconds = @elapsed for _ in 1:TICKS
        steps += count_animals(world)
        step!(world, random)
    end
    return steps, seconds
end

# The first run compiles the model.
time_a_run()
steps, seconds = minimum(time_a_run() for _ in 1:ROUNDS)
println(steps, " ", seconds)
