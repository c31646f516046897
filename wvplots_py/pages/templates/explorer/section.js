// The page is drawn already. This moves its marks, and swaps in the templates of other views.
(() => {
  const section = document.currentScript.parentElement;
  const find = (selector) => section.querySelector(selector);
  const findAll = (selector) => section.querySelectorAll(selector);
  const data = JSON.parse(find("script").textContent);
  const [scoreList, segmentList, box, memory] = ["score", "segment", "threshold", "state"].map(
    (name) => find(`[name=${name}]`),
  );
  const costBoxes = ["cost_fp", "cost_fn"].map((name) => find(`[name=${name}]`));
  const slider = find("[type=range]");
  const [panel, chart] = [find(".scores"), find(".scores .chart")];

  // Each score keeps the threshold that was asked for, as text, even where it is not a stop.
  let state = {
    score: data.score,
    segment: data.scores[data.score].views[data.view].name,
    asked: data.scores.map((score) => score.texts[score.start]),
    costs: data.costs,
  };
  let score, view, stop, sign;

  // These write numbers as `formats.number` does, rounding the exact binary value as Python does.
  const fixed = (value, digits) =>
    new Intl.NumberFormat("en-US", {
      roundingMode: "halfEven",
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    }).format(value.toPrecision(80));
  const magnitude = (value) => Math.floor(Math.log10(value || 1));
  const exponent = (value) =>
    value && (value < 1e-7 || value >= 1e12) && value.toExponential(1).replace("-", "−");
  const amount = (value) => {
    const isFraction = Math.abs(value - Math.round(value)) > 1e-9 * value;
    return exponent(value) || fixed(value, isFraction ? Math.max(2 - magnitude(value), 0) : 0);
  };
  const percent = (share) => {
    if (Number.isNaN(share)) return "undefined";
    const value = 100 * share;
    let digits = Math.max(1 - magnitude(value), 1);
    while (digits < 15 && value < 100 && +value.toFixed(digits) === 100) digits++;
    return `${exponent(value) || fixed(value, digits)}%`;
  };

  // Typed text as a number, or NaN. A comma may mark thousands or decimals.
  const numberOf = (text) => {
    const number = text.trim().replaceAll("−", "-");
    const inThousands = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(number);
    return number ? Number(number.replaceAll(",", inThousands ? "" : ".")) : NaN;
  };

  // A typed threshold as a number, or as a position among the grades; NaN if it is neither.
  const valueOf = (text) => {
    if (/^-?inf$/.test(text)) return text === "inf" ? Infinity : -Infinity;
    if (score.grades.length) {
      let index = score.grades.indexOf(text);
      const plain = (grade) => grade.trim().toLowerCase();
      if (index < 0) index = score.grades.map(plain).indexOf(plain(text));
      return index < 0 ? NaN : index;
    }
    return numberOf(text);
  };

  const textAt = (index) => score.texts[view.stops[index]];
  const placeAt = (index) => score.places[view.stops[index]];
  const nearest = (target, measure) => {
    const clip = (value) => Math.max(Math.min(value, measure(view.stops.length - 1)), measure(0));
    return leastAt((index) => Math.abs(measure(index) - clip(target)) || 0);
  };

  const isCalled = (step, at) => step > at === score.higher;
  const countsAt = (at) => {
    const sum = (masses, called) =>
      masses.reduce((all, mass, step) => all + (isCalled(step, at) === called ? mass : 0), 0);
    const [fp, tp] = view.steps.map((masses) => sum(masses, true));
    const [tn, fn] = view.steps.map((masses) => sum(masses, false));
    return { tp, fp, tn, fn, called: tp + fp, passed: tn + fn, total: tp + fp + tn + fn };
  };
  // The totals are NaN until both costs are numbers, and neither is negative.
  const pricesOf = ({ tp, fp, tn, fn }) => {
    const usable = (cost) => (cost >= 0 && cost < Infinity ? cost : NaN);
    const [cost_fp, cost_fn] = state.costs.map(numberOf).map(usable);
    const cost = cost_fp * fp + cost_fn * fn;
    return { cost_fp, cost_fn, cost, cost_of_none: cost_fn * (tp + fn), cost_of_all: cost_fp * (fp + tn) };
  };
  const leastAt = (measure) => {
    const values = view.stops.map((_, index) => measure(index));
    return values.indexOf(Math.min(...values));
  };

  const showView = () => {
    score = data.scores[state.score];
    view = score.views.find((one) => one.name === state.segment) ?? score.views[0];
    scoreList.selectedIndex = state.score;
    costBoxes.forEach((costBox, index) => (costBox.value = state.costs[index]));
    segmentList.replaceChildren(...score.views.map((one) => new Option(one.name)));
    segmentList.selectedIndex = score.views.indexOf(view);
    const parts = findAll("template")[view.template].content;
    for (const slot of findAll("[data-slot]")) {
      const part = parts.querySelector(`[data-fills=${slot.dataset.slot}]`);
      slot.replaceChildren(...part.cloneNode(true).childNodes);
    }
    sign = parts.querySelector("[data-fills=rule]").textContent;
    showStop();
  };

  const showStop = () => {
    const asked = state.asked[state.score];
    const valueAt = (index) => valueOf(textAt(index));
    stop = view.stops.findIndex((index) => score.texts[index] === asked);
    if (stop < 0) stop = nearest(valueOf(asked), valueAt);

    const counts = countsAt(stop);
    const { tp, fp, tn, fn } = counts;
    const amounts = { ...counts, ...pricesOf(counts) };
    const texts = {
      ...Object.fromEntries(Object.entries(amounts).map(([name, value]) => [name, amount(value)])),
      rule: sign + textAt(stop),
      fraction: percent(counts.called / counts.total),
      sensitivity: percent(tp / (tp + fn)),
      specificity: percent(tn / (tn + fp)),
      precision: percent(tp / (tp + fp)),
    };
    for (const part of findAll(".priced")) part.hidden = Number.isNaN(amounts.cost);
    for (const text of findAll("[data-show]")) text.textContent = texts[text.dataset.show];
    for (const bar of findAll(".bar")) bar.classList.toggle("called", isCalled(+bar.dataset.step, stop));
    const marks = { at: placeAt(stop), fpr: fp / (fp + tn), tpr: tp / (tp + fn) };
    for (const [name, place] of Object.entries(marks)) {
      section.style.setProperty(`--${name}`, `${100 * place}%`);
    }

    slider.value = placeAt(stop);
    slider.setAttribute("aria-valuetext", `${texts.rule}, ${texts.fraction} called positive`);
    box.value = textAt(stop);
    find(".used").textContent =
      valueOf(asked) === valueAt(stop)
        ? ""
        : `${asked} is not a stop, so the nearest is used: ${textAt(stop)}.`;
    find(".cheapest").textContent = "";
    memory.value = JSON.stringify(state);
  };

  const ask = (text) => {
    state.asked[state.score] = text;
    showStop();
  };
  const moveTo = (index) => ask(textAt(Math.max(Math.min(index, view.stops.length - 1), 0)));
  // "5%" is a probability's 0.05. Of any other score, it is the share to call positive.
  const askShare = (wanted) => {
    if (score.probability) return ask(String(wanted));
    const { total } = countsAt(0);
    moveTo(leastAt((index) => Math.abs(countsAt(index).called / total - wanted)));
    find(".used").textContent = `This stop is the nearest to calling ${percent(wanted)} positive.`;
  };

  const goToCheapest = () => {
    const best = leastAt((index) => pricesOf(countsAt(index)).cost);
    if (best < 0) return "Give both costs, as numbers of 0 or more.";
    moveTo(best);
    const { cost, cost_of_none, cost_of_all } = pricesOf(countsAt(best));
    const least = Math.min(cost_of_none, cost_of_all);
    const rows = least === cost_of_none ? "no row" : "every row";
    if (!Number.isFinite(valueOf(textAt(best)))) return `Calling ${rows} positive is the cheapest.`;
    const better = ` Calling ${rows} positive costs less still: ${amount(least)}.`;
    return `The cheapest stop is ${textAt(best)}.${least < cost ? better : ""}`;
  };
  find("button").addEventListener("click", () => (find(".cheapest").textContent = goToCheapest()));
  find(".prices").addEventListener("input", () => {
    state.costs = costBoxes.map((costBox) => costBox.value);
    showStop();
  });

  scoreList.addEventListener("change", () => {
    state.score = scoreList.selectedIndex;
    showView();
  });
  segmentList.addEventListener("change", () => {
    state.segment = score.views[segmentList.selectedIndex].name;
    showView();
  });
  box.addEventListener("change", () => {
    if (!Number.isNaN(valueOf(box.value))) return ask(box.value);
    const percentage = numberOf(box.value.match(/^(.*)%\s*$/)?.[1] ?? "");
    if (percentage >= 0 && percentage <= 100) return askShare(+(percentage / 100).toPrecision(15));
    const kind = score.grades.length ? "one of the grades" : "a number";
    find(".used").textContent = `That is not ${kind}, so the stop is still ${textAt(stop)}.`;
  });

  // The slider's values are places on the chart, where stops are uneven, so keys go by stops.
  slider.addEventListener("input", () => moveTo(nearest(slider.valueAsNumber, placeAt)));
  slider.addEventListener("keydown", (event) => {
    const steps = { ArrowRight: 1, ArrowUp: 1, PageUp: 10, End: Infinity };
    const back = { ArrowLeft: 1, ArrowDown: 1, PageDown: 10, Home: Infinity };
    const step = steps[event.key] ?? -back[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    moveTo(stop + step);
  });

  const drag = (event) => {
    const { left, width } = chart.getBoundingClientRect();
    moveTo(nearest((event.clientX - left) / width, placeAt));
  };
  // A finger may be scrolling the page, so it moves nothing until it has clearly gone sideways.
  let press, isDragging;
  panel.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    panel.setPointerCapture(event.pointerId);
    [press, isDragging] = [event, event.pointerType === "mouse"];
    if (isDragging) drag(event);
  });
  panel.addEventListener("pointermove", (event) => {
    if (!panel.hasPointerCapture(event.pointerId)) return;
    const [across, down] = ["screenX", "screenY"].map((key) => Math.abs(event[key] - press[key]));
    isDragging ||= across > Math.max(2 * down, 16);
    if (isDragging) drag(event);
  });
  panel.addEventListener("click", (event) => {
    drag(event);
    slider.focus({ preventScroll: true });
  });

  // After Back or Forward, a browser puts back what was in the hidden field, once the page loads.
  addEventListener("pageshow", () => {
    const earlier = JSON.parse(memory.value || "null");
    // The file may have been saved again since, with other scores.
    if (earlier?.asked.length === data.scores.length) state = { ...state, ...earlier };
    showView();
  });
  const restored = memory.value;
  showView();
  memory.value = restored;
  section.classList.add("live");
})();
