// What the page remembers between visits. A browser may forbid storage, as some do in a frame.

type Preference = "name" | "game" | "muted";

export function recall(preference: Preference): string {
  try {
    return localStorage.getItem(`seamless.${preference}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(preference: Preference, value: string): void {
  try {
    localStorage.setItem(`seamless.${preference}`, value);
  } catch {
    // It lasts for this visit only.
  }
}
