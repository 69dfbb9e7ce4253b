// Subscribes this browser at its maker's push service, and hands that to the server.

const byId = (id) => document.getElementById(id);
const form = byId("push");
const key = Uint8Array.from(atob(form.dataset.key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") throw new Error("refused");
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  // One made for another key, as after a move to a new database, would block the new one.
  if (old && String(new Uint8Array(old.options.applicationServerKey)) !== String(key)) await old.unsubscribe();
  form.elements.subscription.value = JSON.stringify(await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  form.submit();
}

byId("allow-push").disabled = !("PushManager" in window && navigator.serviceWorker);
byId("no-push").hidden = !byId("allow-push").disabled;
byId("allow-push").onclick = () => subscribe().catch(() => (byId("push-refused").hidden = false));
