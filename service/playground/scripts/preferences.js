// What the browser remembers. Where storage is blocked, it lasts until the page is closed.

export function remembered(storage, name) {
  const key = `sudicka.${name}`;
  const attempt = (action) => {
    try {
      return action(window[storage]);
    } catch {
      return null;
    }
  };
  let current = attempt((store) => store.getItem(key));
  return {
    key,
    get: () => current,
    /** Returns whether the browser has stored it. */
    set(value) {
      current = value || null;
      return attempt((store) => (value ? store.setItem(key, value) : store.removeItem(key))) !== null;
    },
  };
}

export const savedLanguage = remembered("localStorage", "language");
export const savedTheme = remembered("localStorage", "theme");
export const apiKey = remembered("sessionStorage", "key");
