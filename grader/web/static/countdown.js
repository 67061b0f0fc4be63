// Writes a time that is left as a clock does.
export function inDigits(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [hours, minute, second] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const twoDigits = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${twoDigits(minute)}:${twoDigits(second)}` : `${minute}:${twoDigits(second)}`;
}
