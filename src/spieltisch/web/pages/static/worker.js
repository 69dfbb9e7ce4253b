// The service worker: notifications, and a page for when the server cannot be reached.

// Nothing else is ever cached, since any other page may hold a hand or a link.
const KEPT = ["/offline", "/static/base.css", "/static/pages.css", "/static/logo.svg"];
const CACHE = "offline";

addEventListener("install", (event) => {
  const requests = KEPT.map((path) => new Request(path, { credentials: "omit" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = mode === "navigate" ? "/offline" : new URL(url).pathname;
  if (method === "GET" && KEPT.includes(path)) event.respondWith(fetch(event.request).catch(() => caches.match(path)));
});

addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  const options = { body, icon: "/static/app-192.png", tag: path, renotify: true, data: path };
  event.waitUntil(registration.showNotification(title, options));
});

async function show(path) {
  const windows = await clients.matchAll({ type: "window" });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : clients.openWindow(path);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
