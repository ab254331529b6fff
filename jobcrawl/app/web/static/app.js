// Comforts only: every page works without this file.

const TOAST_MS = 8000;
const LIVE_MS = 1500;
const SECOND_TAP_MS = 1500;
const FINGER_PX = 24;
const PATIENCE_MS = 30000;
const toasts = document.getElementById("toasts");
let toastTimer;
let latestChange = 0;
let latestTap;
let queue = Promise.resolve();
let leaving;

// Asking the server

class Unreachable extends Error {}

async function ask(address, options) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const reply = await fetch(address, { signal, ...options }).catch(() => null);
  if (!reply || reply.status >= 502) throw new Unreachable(); // A proxy answers 502 in its place.
  return reply;
}

async function pageOf(reply) {
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

async function load(address) {
  const reply = await ask(address);
  const page = await pageOf(reply);
  const notice = document.getElementById("ask-to-sign-in");
  // Going to the sign-in page unasked would lose what is being typed.
  if (reply.status === 401 && !notice) {
    document.getElementById("main").prepend(page.getElementById("signed-out").content);
  }
  if (!reply.ok) throw new Error(reply.statusText);
  notice?.remove();
  return page;
}

// What is typed and not yet sent

// The same for a control and for its namesake in a newer copy of the page.
function keyOf(control) {
  if (control.id || !control.form) return control.id || control.href || control.parentElement?.id;
  const { form, name, value } = control;
  const fixed = [...form.querySelectorAll("[type=hidden]:not([name=back])")].map((each) => each.value);
  const isChoice = control.matches("button, [type=checkbox], [type=radio]");
  return [form.getAttribute("action"), ...fixed, name, isChoice && value].join(" ");
}

function namesake(key) {
  const controls = document.querySelectorAll("a, button, input, select, summary, textarea");
  return key && [...controls].find((each) => keyOf(each) === key);
}

const stateOf = (field) => (field.matches("[type=checkbox], [type=radio]") ? "checked" : "value");

function isEdited(field) {
  if (field.form.querySelector("[role=alert]")) return true; // It was refused, and came back.
  if (field.options) {
    return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  }
  return stateOf(field) === "checked" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// Never a secret, since drafts pass through the browser's storage.
function draftsIn(forms) {
  const typable = "textarea, select, input:not([type=hidden], [type=file], [type=password], [autocomplete$=password])";
  const fields = [...forms]
    .filter((form) => form.method === "post" && !form.hasAttribute("data-secrets"))
    .flatMap((form) => [...form.querySelectorAll(typable)]);
  return new Map(fields.filter(isEdited).map((field) => [keyOf(field), field[stateOf(field)]]));
}

function restore(drafts) {
  for (const [key, typed] of drafts) {
    const field = namesake(key);
    if (!field || field.closest("[data-fresh]")) continue; // That form holds what was just read.
    field[stateOf(field)] = typed;
    // One of a named group would open where its neighbour's buttons were, under the finger.
    for (let fold = field; (fold = fold.parentElement.closest("details:not([name])")); ) fold.open = true;
  }
}

// Sending one form loads the page anew, perhaps after a question. The others keep what they held.
if (!document.querySelector("[data-question]")) {
  addEventListener("pagehide", () => {
    const unsent = draftsIn(document.querySelectorAll("form:not([aria-busy])"));
    sessionStorage.setItem("drafts", JSON.stringify([...unsent]));
  });
  addEventListener("pageshow", () => {
    restore(JSON.parse(sessionStorage.getItem("drafts")) ?? []);
    sessionStorage.removeItem("drafts");
  });
}

// Messages

// It follows `control` in the order of Tab, and does not cover it.
function say(message, control) {
  toasts.replaceChildren();
  (control?.form ?? document.getElementById("main")).after(toasts);
  toasts.classList.toggle("above", control?.getBoundingClientRect().bottom > innerHeight * 0.6);
  setTimeout(() => toasts.replaceChildren(message)); // A screen reader tells only of a change.
  hideToastSoon();
}

function plain(text, className = "toast") {
  const message = Object.assign(document.createElement("div"), { className });
  message.append(Object.assign(document.createElement("p"), { textContent: text }));
  return message;
}

// One that offers something stays until it is closed.
function hideToastSoon() {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    if (toasts.matches(":hover")) hideToastSoon();
    else if (!toasts.querySelector("a, button")) toasts.replaceChildren();
  }, TOAST_MS);
}

// A message must not lie over what is being filled in.
document.addEventListener("input", () => toasts.replaceChildren());

// Bringing the page up to date

// Replace each [data-part] with its namesake in a newer copy of the page. What is typed stays, unless
// it is what was `sent`. So does the focus, and `anchor` keeps its place on the screen.
function update(page, anchor, sent = new Map()) {
  const focused = document.activeElement;
  const { selectionStart, selectionEnd } = focused;
  const home = focused.closest("[data-part]")?.id;
  const drafts = [...draftsIn(document.forms)].filter(([key, typed]) => sent.get(key) !== typed);
  const top = anchor?.getBoundingClientRect().top;
  for (const part of document.querySelectorAll("[data-part]:not([data-held])")) {
    const fresh = page.getElementById(part.id);
    if (!fresh) continue;
    if (fresh.dataset.load) {
      loadLate(fresh);
      continue;
    }
    if (part.matches("details")) fresh.open = part.open;
    for (const open of part.querySelectorAll("details[id][open]")) {
      page.getElementById(open.id)?.setAttribute("open", "");
    }
    if (part.contains(toasts)) document.body.append(toasts);
    if (sent.size || fresh.outerHTML !== part.outerHTML) part.replaceWith(fresh);
  }
  restore(drafts);
  const moved = anchor && (document.getElementById(anchor.id) ?? namesake(keyOf(anchor)));
  if (moved?.checkVisibility?.()) scrollBy(0, moved.getBoundingClientRect().top - top);
  if (focused.isConnected) return;
  const heir = namesake(keyOf(focused));
  focusOn(heir, document.getElementById(home));
  if (selectionStart != null) heir?.setSelectionRange(selectionStart, selectionEnd);
}

// On the first that can take it.
function focusOn(...elements) {
  for (const element of elements.filter(Boolean)) {
    if (element.tabIndex < 0) element.tabIndex = -1;
    element.focus({ preventScroll: true });
    if (element === document.activeElement) return;
  }
}

// While the server marks a part [data-live], it is still changing.
async function keepUpToDate() {
  const live = document.querySelector("[data-live]");
  if (live && !document.hidden) {
    const change = latestChange;
    const page = await load(location.href).catch(() => null); // The next try will tell.
    const isTyping = document.activeElement.matches("[data-part] :is(input, select, textarea)");
    if (page && live.hasAttribute("data-held")) {
      if (!page.querySelector("[data-live]")) offerReload(live);
    } else if (page && change === latestChange && !isTyping) {
      const rows = [...live.querySelectorAll("li[id]")];
      update(page, scrollY ? rows.find((row) => row.getBoundingClientRect().top >= 0) : undefined);
    }
  }
  setTimeout(keepUpToDate, LIVE_MS);
}

function offerReload(part) {
  part.removeAttribute("data-live");
  const message = plain(toasts.dataset.collected);
  const href = location.pathname + location.search;
  message.append(Object.assign(document.createElement("a"), { href, className: "button", textContent: toasts.dataset.reload }));
  say(message);
}

// A [data-load] part is too slow to come with the page. Its links do the same without scripts.
async function loadLate({ id, dataset }) {
  const page = await load(dataset.load).catch(() => null);
  if (page) document.getElementById(id).replaceWith(page.getElementById(id));
}

// Sending a form. Each way returns whether it has dealt with the answer.

// In a list, a tap changes the job's buttons and nothing else, so that no row moves under a finger.
async function sendMark(form, button, body) {
  form.closest("[data-part]")?.setAttribute("data-held", "");
  const address = button.getAttribute("formaction") ?? form.action;
  const reply = await ask(address, { method: "POST", body, headers: { Accept: "application/json" } });
  if (!reply.ok) return false;
  const { text, change } = await reply.json();
  const hadFocus = document.activeElement === button;
  const before = form.querySelector("[aria-pressed=true]")?.value ?? "";
  const isUndo = button.name === "change";
  const stage = isUndo ? button.dataset.before : button.value;
  for (const marks of document.querySelectorAll(`.marks[action="${form.getAttribute("action")}"]`)) {
    for (const each of marks.querySelectorAll("[aria-pressed]")) {
      each.setAttribute("aria-pressed", each.value === stage);
    }
    marks.elements.shown.value = stage || "none";
    const undo = marks.elements.change;
    if (change) undo.dataset.before = before;
    if (change || isUndo) undo.value = change ?? "";
  }
  const undone = isUndo && form.querySelector(`[name=stage][value="${before}"]`);
  if (hadFocus) focusOn(...[button, undone, form.elements.change].filter(isShown), form);
  say(plain(text, "unseen"));
  return true;
}

const isShown = (element) => element && getComputedStyle(element).visibility === "visible";

// A form that is, or is in, a [data-quick] keeps the page in place.
async function sendQuickly(form, button, body) {
  const sent = draftsIn([form]);
  const wasInToast = toasts.contains(document.activeElement);
  const reply = await ask(form.action, { method: "POST", body });
  if (!reply.ok && reply.status !== 422) return false;
  const page = await pageOf(reply);
  const parts = [...document.querySelectorAll("[data-part]")];
  if (!parts.some((part) => page.getElementById(part.id))) {
    if (reply.ok) location.assign(reply.url);
    return reply.ok;
  }
  const toast = page.querySelector(".toast");
  const origin = toasts.contains(form) ? toasts.dataset.origin : keyOf(button ?? form);
  update(page, toasts.contains(form) || form.closest(".apply") ? undefined : button, sent);
  toasts.dataset.origin = origin ?? "";
  if (toast) say(toast, namesake(origin));
  if (wasInToast) focusOn(namesake(origin), parts[0].isConnected && parts[0]);
  if (!reply.ok) document.querySelector("[aria-invalid]")?.focus();
  return true;
}

// The server never sends a secret back, so a refused [data-secrets] form is filled in again here.
async function sendSecrets(form, button, body) {
  const reply = await ask(form.action, { method: "POST", body, redirect: "manual", signal: null });
  if (reply.type === "opaqueredirect") {
    form.reset();
    location.assign("/settings");
    return true;
  }
  const refused = (await pageOf(reply)).querySelector(`form[action="${form.getAttribute("action")}"]`);
  if (!refused) return false;
  for (const [name, value] of body) refused.elements[name].value = value;
  form.replaceWith(refused);
  refused.querySelector("[aria-invalid]")?.focus();
  return true;
}

// The browser sends any other form. With no server there, it would put its error in place of the page.
async function checkServer() {
  await ask("/static/icon.svg", { method: "HEAD", cache: "no-store" });
  return false;
}

function wayOf(form) {
  if (form.matches(".marks")) return sendMark;
  if (form.closest("[data-quick]")) return sendQuickly;
  return form.hasAttribute("data-secrets") ? sendSecrets : checkServer;
}

async function send(form, button, body) {
  latestChange++;
  sessionStorage.setItem("sent", Date.now());
  try {
    if (await wayOf(form)(form, button, body)) return form.removeAttribute("aria-busy");
    // Sent the ordinary way, a failed form shows what went wrong, or waits on the sign-in page.
    leaving = form;
    form.requestSubmit(button);
  } catch (error) {
    form.removeAttribute("aria-busy");
    say(plain(toasts.dataset.unreachable), button);
    if (!(error instanceof Unreachable)) console.error(error);
  } finally {
    leaving = null;
  }
}

// A form is sent once, however often it is tapped, and after those that were tapped before it.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method === "dialog") setTimeout(() => focusOn(namesake(toasts.dataset.origin)));
  if (form.method !== "post" || form === leaving) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const body = new URLSearchParams(new FormData(form, submitter));
  queue = queue.then(() => send(form, submitter, body));
});

// Where a button does give way to another, as when an entry leaves a list, a second tap is not for that one.
document.addEventListener("click", (event) => {
  const button = event.target.closest(":is([data-quick], .marks) button");
  if (!button || !event.detail) return; // A key has no place.
  const tap = { key: keyOf(button), x: event.clientX, y: event.clientY, at: event.timeStamp };
  const isSecond =
    latestTap &&
    tap.at - latestTap.at < SECOND_TAP_MS &&
    Math.hypot(tap.x - latestTap.x, tap.y - latestTap.y) < FINGER_PX;
  if (isSecond && tap.key !== latestTap.key && !(latestTap.button.isConnected && isShown(latestTap.button))) {
    event.preventDefault();
  } else latestTap = { ...tap, button };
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

// Going back shows a page as it was. If a form has been sent since, its marks may be out of date.
addEventListener("pageshow", ({ persisted }) => {
  const isBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (!document.querySelector(".marks")) return;
  const sent = sessionStorage.getItem("sent") ?? "";
  const key = `shown ${location.pathname}${location.search}`;
  if (!isBack) sessionStorage.setItem(key, sent);
  else if (sessionStorage.getItem(key) !== sent) checkServer().then(() => location.reload(), () => null);
});

document.documentElement.classList.add("scripted");
document.querySelector("[aria-invalid]")?.focus();
document.querySelectorAll("[data-load]").forEach(loadLate);
hideToastSoon();
setTimeout(keepUpToDate, LIVE_MS);
