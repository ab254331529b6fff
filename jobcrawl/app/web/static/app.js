// Comforts only: every page works without this file.

const TOAST_MS = 8000;
const LIVE_MS = 1500;
let toastTimer;
let latestChange = 0;

async function load(address, options) {
  const reply = await fetch(address, options);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const notice = document.getElementById("ask-to-sign-in");
  // Going to the sign-in page unasked would lose what is being typed.
  if (reply.status === 401 && !notice) {
    document.getElementById("main").prepend(page.getElementById("signed-out").content);
  }
  if (!reply.ok) throw new Error(reply.statusText);
  notice?.remove();
  return page;
}

// Replace each [data-part] with its namesake in a newer copy of the page.
function update(page) {
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-part]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh || (part.contains(focused) && focused.matches("input, textarea"))) continue;
    if (fresh.dataset.load) {
      loadLate(fresh);
      continue;
    }
    for (const open of part.querySelectorAll("details[id][open]")) {
      page.getElementById(open.id)?.setAttribute("open", "");
    }
    if (fresh.outerHTML !== part.outerHTML) part.replaceWith(fresh);
  }
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  const toast = page.querySelector(".toast");
  if (toast) document.getElementById("toasts").replaceChildren(toast);
  if (toast) hideToastSoon();
}

function hideToastSoon() {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    const toast = document.querySelector(".toast");
    if (toast?.matches(":hover, :focus-within")) hideToastSoon();
    else toast?.remove();
  }, TOAST_MS);
}

// While the server marks a part [data-live], it is still changing.
async function keepUpToDate() {
  if (document.querySelector("[data-live]") && !document.hidden) {
    const change = latestChange;
    const page = await load(location.href).catch(() => null); // The next try will tell.
    if (page && change === latestChange) update(page);
  }
  setTimeout(keepUpToDate, LIVE_MS);
}

// A [data-load] part is too slow to come with the page. Its links do the same without scripts.
async function loadLate({ id, dataset }) {
  const change = latestChange;
  const page = await load(dataset.load).catch(() => null);
  if (page && change === latestChange) document.getElementById(id).replaceWith(page.getElementById(id));
}

// The server never sends a secret back, so a refused [data-secrets] form is filled in again here.
async function sendSecrets(event) {
  event.preventDefault();
  const form = event.target;
  const body = new URLSearchParams(new FormData(form));
  const options = { method: "POST", body, redirect: "manual" };
  const reply = await fetch(form.action, options).catch(() => null);
  if (reply?.type === "opaqueredirect") return location.assign("/settings");
  const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
  const refused = page.querySelector(`form[action="${form.getAttribute("action")}"]`);
  if (!refused) return form.submit();
  for (const [name, value] of body) refused.elements[name].value = value;
  form.replaceWith(refused);
  refused.querySelector("[aria-invalid]")?.focus();
}

// A form is sent once, however often it is tapped. A [data-quick] one keeps the page in place.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.method !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  if (form.hasAttribute("data-secrets")) return sendSecrets(event);
  if (!form.hasAttribute("data-quick")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, submitter));
  const change = ++latestChange;
  try {
    const page = await load(form.action, { method: "POST", body });
    if (change === latestChange) update(page);
    form.removeAttribute("aria-busy");
  } catch {
    // Sent the ordinary way, it shows what went wrong, or waits on the sign-in page.
    form.removeAttribute("aria-busy");
    form.removeAttribute("data-quick");
    form.requestSubmit(submitter);
  }
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Over plain HTTP, as from a phone at home, there is no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.done;
});

document.addEventListener("change", ({ target }) => {
  const field = target.closest("[data-reveal]")?.parentElement.querySelector("input");
  if (field) field.type = target.checked ? "text" : "password";
});

addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[aria-busy]")) form.removeAttribute("aria-busy");
});

document.documentElement.classList.add("scripted");
document.querySelector("[aria-invalid]")?.focus();
document.querySelectorAll("[data-load]").forEach(loadLate);
hideToastSoon();
setTimeout(keepUpToDate, LIVE_MS);
