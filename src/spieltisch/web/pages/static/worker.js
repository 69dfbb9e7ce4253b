// The service worker: notifications, and a page for when the server cannot be reached.

// Nothing else is ever cached, since any other page may hold a hand or a link.
const KEPT = ["/offline", "/static/base.css", "/static/pages.css", "/static/logo.svg"];
const CACHE = "offline";
const NO_SERVER = [502, 504]; // as a proxy says it

addEventListener("install", (event) => {
  const requests = KEPT.map((path) => new Request(path, { credentials: "omit" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = mode === "navigate" ? "/offline" : new URL(url).pathname;
  if (method !== "GET" || !KEPT.includes(path)) return;
  const kept = () => caches.match(path);
  event.respondWith(fetch(event.request).then((answer) => (NO_SERVER.includes(answer.status) ? kept() : answer), kept));
});

addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  const options = { body, icon: "/static/app-192.png", tag: path, renotify: true, data: path };
  event.waitUntil(registration.showNotification(title, options));
});

async function show(path) {
  const windows = await clients.matchAll({ type: "window" });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  if (!open) return clients.openWindow(path);
  await open.focus();
  if (!path.startsWith("/t/")) await open.navigate(path); // only a table keeps itself up to date
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
