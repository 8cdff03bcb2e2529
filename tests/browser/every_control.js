// Finds the page's controls for test_every_control.py, and winds the page back after a press.
/* global window, document, setTimeout */

async () => {
  const { state, update } = await import("./state/store.js");
  const { presentTool } = await import("./tools/tools.js");
  const [pressed, levels, words] = [new Set(), [], {}];
  let [pending, control, clicked, wasChecked] = [0, null, [], false];

  // Painting the pieces after every press would take longer than the presses.
  for (const layer of document.querySelectorAll("#board > g")) layer.style.display = "none";

  const realFetch = window.fetch;
  window.fetch = async (...request) => {
    pending += 1;
    try {
      const response = await realFetch(...request);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      pending -= 1;
    }
  };
  const pause = () => new Promise((resolve) => setTimeout(resolve, 8));
  const rest = async () => {
    do await pause();
    while (pending || (await pause(), pending));
  };
  window.addEventListener("click", (event) => clicked.push(...event.composedPath()), true);

  const dialog = () => document.querySelector("dialog[open]");
  const place = () => dialog()?.querySelector("h2").textContent ?? presentTool().name;
  const nameOf = (node) => {
    const label = node.labels?.[0];
    const name = node.ariaLabel ?? (label?.querySelector("span") ?? label ?? node).textContent;
    // A control that is repeated for each stand of a unit counts once.
    const kind = name.trim().replace(/ \(\w+\)$|-\d+$/, "");
    return `${node.closest("nav, #fold") ? state.pack.name : place()}: ${kind}`;
  };
  const target = (node) => (node.type === "file" ? node.labels[0] : node);

  return {
    words,
    /** The next control that this level brought up. Last first, as Close would end the visit. */
    async next(depth, restore) {
      if (restore) {
        update({ ...levels[depth].state, notice: null });
      }
      if (restore || !levels[depth]) await rest();
      const root = dialog() ?? document.body;
      const onShow = [...root.querySelectorAll(":is(button, input, select):enabled")].filter(
        (node) => target(node)?.checkVisibility(),
      );
      levels[depth] ??= { state: { ...state }, names: onShow.map(nameOf) };
      if (!state.pack.positions.length) {
        words[place()] += (dialog() ?? document.querySelector("aside")).innerText;
      }
      const taken = new Set([...pressed, ...levels.slice(0, depth).flatMap(({ names }) => names)]);
      control = onShow.findLast((node) => !taken.has(nameOf(node)));
      // Another table has the same controls, under endless other names.
      if (!control || state.file !== levels[0].state.file) {
        levels.length = depth;
        return null;
      }
      pressed.add(nameOf(control));
      [clicked, wasChecked] = [[], control.checked];
      target(control).scrollIntoView({ block: "center" });
      const { x, y, width, height } = target(control).getBoundingClientRect();
      return [nameOf(control), control.type, x + width / 2, y + height / 2];
    },
    answered() {
      if (control.type === "text") return control === document.activeElement;
      if (control.type === "select-one") return control.matches(":open");
      if (control.type === "checkbox" && control.checked === wasChecked) return false;
      return clicked.includes(target(control));
    },
  };
};
