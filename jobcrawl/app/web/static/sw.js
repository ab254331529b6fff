// Shows what is pushed. It caches nothing, so no personal page outlasts a sign-out.

addEventListener("install", () => skipWaiting());

function read(data) {
  try {
    return data.json();
  } catch {
    return { body: data?.text() }; // iOS ends a subscription whose push shows nothing.
  }
}

addEventListener("push", (event) => {
  const { title = "jobcrawl", body, url = "/" } = read(event.data);
  const options = { body, icon: "/static/icon-192.png", data: { url } };
  event.waitUntil(registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data.url));
});
