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
    get: () => current,
    set(value) {
      current = value || null;
      attempt((store) => (value ? store.setItem(key, value) : store.removeItem(key)));
    },
  };
}

export const savedLanguage = remembered("localStorage", "language");
export const savedTheme = remembered("localStorage", "theme");
export const apiKey = remembered("sessionStorage", "key");
