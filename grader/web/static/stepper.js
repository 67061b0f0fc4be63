// Shows one step at a time, of an animation or of a replay.
const PLAY_MILLISECONDS = 900;

function enhance(stepper) {
  const steps = [...stepper.querySelectorAll("[data-step]")];
  const slider = stepper.querySelector("input[type=range]");
  const play = stepper.querySelector("[data-play]");
  const listing = stepper.querySelector(".listing");
  let timer = null;

  function show(number) {
    slider.value = number;
    const current = steps[slider.valueAsNumber - 1];
    stepper.querySelector("output").value = slider.value;
    for (const step of steps) step.hidden = step !== current;
    for (const each of stepper.querySelectorAll("[data-picture]")) {
      each.hidden = each.dataset.picture !== current.dataset.figure;
    }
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

export function enhanceSteppers(root) {
  root.querySelectorAll(".stepper").forEach(enhance);
}
