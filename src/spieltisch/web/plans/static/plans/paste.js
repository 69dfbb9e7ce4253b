// Pasted text goes as a file, because a field may not be as large as a game.

document.getElementById("import").addEventListener("formdata", ({ formData }) => {
  const text = formData.get("text");
  formData.delete("text");
  if (!formData.get("file")?.name) formData.set("file", new File([text], "pasted.json"));
});
