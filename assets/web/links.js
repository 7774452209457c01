// Links as text, in the form that pbviews writes them.

export const parametersOf = (link) => new URLSearchParams(link.split("?")[1] ?? "");
export const pageOf = (link) => link.split("?")[0].replaceAll("/", "") || window.pbAbout.main;

// A change to null unsets the name.
export function changed(link, changes) {
  const parameters = parametersOf(link);
  for (const [name, text] of Object.entries(changes)) text === null ? parameters.delete(name) : parameters.set(name, text);
  const query = String(parameters).replace(/%2C|%3A|%3B/g, decodeURIComponent);
  return link.split("?")[0] + (query && `?${query}`);
}

export function picked(link, names) {
  return Object.fromEntries([...parametersOf(link)].filter(([name]) => names.includes(name)));
}
