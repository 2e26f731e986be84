import { button, element, input } from "../dom.js";

/** Calls `open` with a file that the player picks, or drops anywhere on the page. */
export function onReplayFile(open: (file: File) => void): void {
  const picker = input("replay-file");
  const target = element("drop");
  button("open-replay").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.[0]) open(picker.files[0]);
    // Or picking the same file again would be no change.
    picker.value = "";
  };
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.hidden = false;
  });
  addEventListener("dragleave", () => (target.hidden = true));
  addEventListener("drop", (event) => {
    target.hidden = true;
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}
