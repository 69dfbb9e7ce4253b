// Browsers offer service workers only over HTTPS and on the server's own computer.

navigator.serviceWorker?.register("/worker.js").catch(() => {});
