"""What the game gives to `python -c`. The first line of input has the runner's modules and the user's file."""

import json
import sys
import types

job = json.loads(sys.stdin.buffer.readline())
package = sys.modules["ecosphere"] = types.ModuleType("ecosphere")
package.__path__ = []
for name, source in job["modules"]:
    module = sys.modules[f"ecosphere.{name}"] = types.ModuleType(f"ecosphere.{name}")
    setattr(package, name, module)
    exec(compile(source, f"<ecosphere.{name}>", "exec"), vars(module))  # noqa: S102
package._runner.main(job)
