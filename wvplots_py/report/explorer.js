// Every number and position is worked out in Python; this only shows the slider's stop.
for (const section of document.querySelectorAll(".explorer")) {
  const find = (selector) => section.querySelector(selector);
  const { names, stops, higher } = JSON.parse(find("script").textContent);
  const slider = find("input");
  const beyond = find("clipPath rect");

  const show = () => {
    const [edge, x, y, ...texts] = stops[slider.value];
    beyond.setAttribute("x", higher ? edge : edge - beyond.width.baseVal.value);
    find(".cutoff").setAttribute("x1", edge);
    find(".cutoff").setAttribute("x2", edge);
    find("circle").setAttribute("cx", x);
    find("circle").setAttribute("cy", y);
    names.forEach((name, i) => (find(`[data-show=${name}]`).textContent = texts[i]));
    slider.setAttribute("aria-valuetext", find("[data-show=rule]").textContent);
  };
  slider.addEventListener("input", show);
  show();
}
