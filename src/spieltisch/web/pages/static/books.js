// The rulebook, the player aid and the numbered rules.

document.getElementById("print").addEventListener("click", () => print());

// Above the text, the choices and the chapters would fill a phone's screen.
if (matchMedia("(max-width: 760px)").matches) {
  for (const details of document.querySelectorAll("#variant, .chapters details")) details.open = false;
  if (location.hash === "#variant") document.getElementById("variant")?.setAttribute("open", ""); // still choosing
}
