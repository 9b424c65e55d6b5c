// Keeps the replay commands in step with the menus.
const form = document.querySelector("form");

/** @returns {void} */
function showChoice() {
  const changes = [...form.querySelectorAll("select")].map((menu) => menu.value).join("");
  for (const place of document.querySelectorAll(".choice")) {
    place.textContent = `--seed ${form.querySelector("input").value}${changes}`;
  }
}

form.addEventListener("input", showChoice);
form.addEventListener("submit", (event) => event.preventDefault());
// A browser may restore the menus when the page is opened again.
addEventListener("pageshow", showChoice);
