// Filters the findings by level and by text. The fragment holds the filter, so that a view can be linked to.

/**
 * @param {HTMLElement} controls the element that holds the check boxes, the search field and the count
 */
function enableFilters(controls) {
  const inputs = [...controls.querySelectorAll("input")];
  const boxes = inputs.filter((input) => input.type === "checkbox");
  const search = /** @type {HTMLInputElement} */ (inputs.find((input) => input.type === "search"));
  const count = /** @type {HTMLElement} */ (document.getElementById("shown"));
  const findings = [...document.querySelectorAll("#added .finding")].map((element) => ({
    element,
    level: element.getAttribute("data-level") ?? "",
    text: (element.textContent ?? "").toLowerCase(),
  }));

  const levels = () => boxes.filter((box) => box.checked).map((box) => box.value);

  const apply = () => {
    const wanted = levels();
    const words = search.value.toLowerCase().split(/\s+/);
    let shown = 0;
    for (const { element, level, text } of findings) {
      const matches = wanted.includes(level) && words.every((word) => text.includes(word));
      element.toggleAttribute("hidden", !matches);
      shown += matches ? 1 : 0;
    }
    count.textContent = `${shown} of ${findings.length} shown`;
  };

  const linked = new URLSearchParams(location.hash.slice(1));
  const linkedLevels = linked.get("levels")?.split(",");
  for (const box of boxes) {
    box.checked = linkedLevels?.includes(box.value) ?? box.checked;
  }
  search.value = linked.get("search") ?? "";

  controls.addEventListener("input", () => {
    apply();
    history.replaceState(null, "", `#${new URLSearchParams({ levels: levels().join(","), search: search.value })}`);
  });
  controls.hidden = false;
  apply();
}

const filters = document.getElementById("filters");
if (filters) {
  enableFilters(filters);
}
