// Keeps the page's [data-live] part up to date, until the server stops marking it so.
async function refresh() {
  const part = document.querySelector("[data-live]");
  if (!part) return;
  try {
    const reply = await fetch(location.href);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const fresh = page.getElementById(part.id);
    // Not while the user is typing in it.
    const isInUse = part.contains(document.activeElement) && document.activeElement.matches("input");
    if (fresh && !isInUse && fresh.outerHTML !== part.outerHTML) part.replaceWith(fresh);
  } catch {
    // The server may be restarting; the next try will tell.
  }
  setTimeout(refresh, 1500);
}

setTimeout(refresh, 1000);
