// What this device remembers. A browser may refuse storage, and then it lasts for the visit.

const chosen = {};

export function recall(name) {
  try {
    return chosen[name] ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  chosen[name] = value;
  try {
    localStorage.setItem(name, value);
  } catch {
    // kept in `chosen`
  }
}
