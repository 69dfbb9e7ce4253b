// Copying a link.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  // The clipboard API needs HTTPS, which a home network does not have.
  if (document.execCommand("copy")) button.lastChild.textContent = button.dataset.copied;
});
