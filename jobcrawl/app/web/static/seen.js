// Tells the server which of Today's jobs have been on the screen. Without it there is a button.

(() => {
  const LOOK_MS = 700;
  const told = new Set();
  let before = [];

  function onScreen() {
    const rows = document.hidden ? [] : [...document.querySelectorAll("#today .job")];
    return rows
      .filter((row) => {
        const { left, bottom } = row.querySelector(".name").getBoundingClientRect();
        return row.contains(document.elementFromPoint(left, bottom)); // Not if the menu covers it.
      })
      .map((row) => row.id.split("-")[1]);
  }

  // A row must be there at two looks in a row, so one that is flung past does not count.
  async function look() {
    const now = onScreen();
    const jobs = now.filter((job) => before.includes(job) && !told.has(job));
    const upTo = document.getElementById("today").dataset.unseen;
    before = now;
    if (upTo && jobs.length) {
      jobs.forEach((job) => told.add(job));
      const body = new URLSearchParams([["up_to", upTo], ...jobs.map((job) => ["jobs", job])]);
      await fetch("/seen", { method: "POST", body }).catch(() => null); // They then stay unseen.
    }
    setTimeout(look, LOOK_MS);
  }

  look();
})();
