// Turning on this browser's notifications, or saying why that cannot be done.

(async () => {
  const form = document.querySelector("[data-push]");
  const button = form.querySelector("button");

  function show(state) {
    for (const part of form.querySelectorAll("[data-state]")) {
      part.hidden = !part.dataset.state.split(" ").includes(state);
    }
  }

  async function worker() {
    await navigator.serviceWorker.register("/sw.js");
    return navigator.serviceWorker.ready;
  }

  async function presentState() {
    if (!isSecureContext) return "insecure";
    if (!(window.PushManager && window.Notification && navigator.serviceWorker)) {
      // An iPad calls itself a Mac.
      const isIos = /iPhone|iPad|Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
      return isIos ? "install" : "unable";
    }
    const { pushManager } = await worker();
    if ("on" in form.dataset && (await pushManager.getSubscription())) return "on";
    const { state } = await navigator.permissions.query({ name: "notifications" });
    return state === "denied" ? "denied" : "off";
  }

  async function turnOn() {
    // First of all: Safari asks only during the tap.
    const answer = await Notification.requestPermission();
    if (answer !== "granted") return show(answer === "denied" ? "denied" : "off");
    const { pushManager } = await worker();
    // One that is left over may be dead, or made for another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    const key = atob(form.dataset.push.replaceAll("-", "+").replaceAll("_", "/"));
    const applicationServerKey = Uint8Array.from(key, (each) => each.charCodeAt(0));
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
    const { endpoint, keys } = subscription.toJSON();
    form.elements.endpoint.value = endpoint;
    form.elements.p256dh.value = keys.p256dh;
    form.elements.auth.value = keys.auth;
    form.submit();
  }

  button.addEventListener("click", async () => {
    button.disabled = true;
    await turnOn().catch(() => show("failed"));
    button.disabled = false;
  });
  show(await presentState().catch(() => "off"));
})();
