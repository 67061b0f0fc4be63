// Shows one step at a time, of an animation or of a replay, and draws a turtle's figure again stroke by stroke.
const PLAY_MILLISECONDS = 900;
// A drawing of many strokes is replayed faster, so as to take no longer than this in all.
const STROKE_MILLISECONDS = 300;
const DRAWING_MILLISECONDS = 8000;
const FRAME_MILLISECONDS = 30;

function enhance(stepper) {
  const steps = [...stepper.querySelectorAll("[data-step]")];
  const slider = stepper.querySelector("input[type=range]");
  const play = stepper.querySelector("[data-play]");
  const files = [...stepper.querySelectorAll(".listed-file")];
  let timer = null;

  function show(number) {
    slider.value = number;
    const current = steps[slider.valueAsNumber - 1];
    stepper.querySelector("output").value = slider.value;
    for (const step of steps) step.hidden = step !== current;
    for (const each of stepper.querySelectorAll("[data-picture]")) {
      each.hidden = each.dataset.picture !== current.dataset.figure;
    }
    const file = files.find(({ dataset }) => dataset.file === current.dataset.file) ?? files[0];
    for (const other of files) other.hidden = other !== file;
    const listing = (file ?? stepper).querySelector(".listing");
    listing?.querySelectorAll("li").forEach((line, index) => {
      if (line.classList.toggle("marked", index + 1 === Number(current.dataset.line))) {
        listing.scrollTop = line.offsetTop - listing.clientHeight / 2;
      }
    });
  }

  function setPlaying(playing) {
    clearInterval(timer);
    play.setAttribute("aria-pressed", playing);
    if (!playing) return;
    if (slider.value === slider.max) show(1);
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.value === slider.max || !stepper.isConnected) setPlaying(false);
    }, PLAY_MILLISECONDS);
  }

  function move(by) {
    setPlaying(false);
    show(slider.valueAsNumber + by);
  }

  for (const button of stepper.querySelectorAll("[data-move]")) {
    button.addEventListener("click", () => move(Number(button.dataset.move)));
  }
  slider.addEventListener("input", () => move(0));
  play.addEventListener("click", () => setPlaying(play.getAttribute("aria-pressed") === "false"));
  stepper.querySelector(".controls").hidden = false;
  stepper.querySelector(".steps").setAttribute("aria-live", "polite");
  show(1);
}

// Returns the marks in the order in which they appeared. A fill lies under its outline, but comes after it.
function inOrderOfTime(marks) {
  const timed = marks.map((mark, index) => {
    const wait = Number(mark.dataset.wait ?? 0);
    return { mark, time: wait ? index + wait + 0.5 : index };
  });
  return timed.sort((first, second) => first.time - second.time).map(({ mark }) => mark);
}

function addPen(picture) {
  const pen = document.createElementNS(picture.namespaceURI, "circle");
  const attributes = { r: 5, fill: "#2456c9", stroke: "#fff", "stroke-width": 2, visibility: "hidden" };
  for (const [name, value] of Object.entries(attributes)) pen.setAttribute(name, value);
  return picture.appendChild(pen);
}

function enhanceStrokes(figure) {
  const controls = figure.querySelector(".controls");
  const picture = figure.querySelector("svg");
  const group = picture.querySelector(":scope > g:last-of-type");
  const marks = inOrderOfTime([...group.children]);
  const differences = [...picture.querySelectorAll(":scope > g:last-of-type ~ *")];
  const pen = addPen(picture);
  const slider = controls.querySelector("input");
  const counter = controls.querySelector("output");
  const play = controls.querySelector("[data-replay]");
  let shown = marks.length;
  let timer = null;

  function setVisible(element, visible) {
    element.setAttribute("visibility", visible ? "visible" : "hidden");
  }

  function show(wanted) {
    const count = Math.max(0, Math.min(wanted, marks.length));
    for (const mark of marks.slice(Math.min(shown, count), Math.max(shown, count))) setVisible(mark, count > shown);
    shown = slider.value = counter.value = count;
    const isWhole = count === marks.length;
    for (const difference of differences) setVisible(difference, isWhole);
    const last = marks[count - 1];
    const showsPen = !isWhole && Boolean(last?.hasAttribute("stroke"));
    setVisible(pen, showsPen);
    if (showsPen) {
      const end = last.getPointAtLength(last.getTotalLength());
      pen.setAttribute("cx", end.x);
      pen.setAttribute("cy", end.y);
    }
  }

  function setPlaying(playing) {
    clearInterval(timer);
    play.setAttribute("aria-pressed", playing);
    // A screen reader would otherwise read out every number.
    counter.setAttribute("aria-live", playing ? "off" : "polite");
    if (!playing) return;
    if (shown === marks.length) show(0);
    const perStroke = Math.min(STROKE_MILLISECONDS, DRAWING_MILLISECONDS / marks.length);
    const strokesPerFrame = Math.ceil(FRAME_MILLISECONDS / perStroke);
    timer = setInterval(() => {
      show(shown + strokesPerFrame);
      if (shown === marks.length || !figure.isConnected) setPlaying(false);
    }, perStroke * strokesPerFrame);
  }

  function stopAt(count) {
    setPlaying(false);
    show(count);
  }

  for (const button of controls.querySelectorAll("[data-strokes]")) {
    button.addEventListener("click", () => stopAt(shown + Number(button.dataset.strokes)));
  }
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  play.addEventListener("click", () => setPlaying(play.getAttribute("aria-pressed") === "false"));
  slider.max = controls.querySelector("[data-count]").textContent = marks.length;
  controls.hidden = false;
  show(marks.length);
}

// It may be called again on the same part of a page: controls that are shown have their script already.
export function enhanceSteppers(root) {
  for (const controls of root.querySelectorAll(".stepper > .controls[hidden]")) enhance(controls.parentElement);
  for (const controls of root.querySelectorAll(".strokes > .controls[hidden]")) enhanceStrokes(controls.parentElement);
}
