// A row that opens at the foot of the controls brings its buttons into sight.

let opened;

document.addEventListener("table:painted", () => {
  const deal = document.getElementById("deal");
  const row = deal?.previousElementSibling.id;
  if (row !== opened) deal?.scrollIntoView({ block: "nearest" });
  opened = row;
});
