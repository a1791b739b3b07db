// Not a module: it must run before the first paint, or a chosen theme would flash.
{
  const root = document.documentElement;
  if (localStorage.theme) root.dataset.theme = localStorage.theme;

  addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme").addEventListener("click", () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      localStorage.theme = root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    });
  });
}
