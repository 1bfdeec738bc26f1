// The page lists everything, and this hides what does not match: no request is made, so it works from a disk too.
const spaced = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^\p{L}\p{N}+]+/gu, " ");
const box = document.querySelector("input[name=q]");
const entries = [...document.querySelectorAll("main li")].map((item) => {
  const names = [...item.querySelectorAll("a, small:not(.about)")].map((part) => part.textContent);
  return { item, key: names.map((name) => spaced(name).replaceAll(" ", "")).join(" ") };
});

function narrow() {
  // "Kettles" finds "kettle", and "wh1000" finds "WH-1000".
  const words = spaced(box.value).split(" ").filter(Boolean).map((word) => word.replace(/(\p{L}{3})s$/u, "$1"));
  for (const { item, key } of entries) item.hidden = !words.every((word) => key.includes(word));
  for (const section of document.querySelectorAll("main section")) {
    section.hidden = !section.querySelector("li:not([hidden])");
  }
  const count = entries.filter(({ item }) => !item.hidden).length;
  const found = count ? `${count} found.` : "Nothing here has that name. Try fewer words.";
  document.getElementById("found").textContent = words.length ? found : "Everything on this site is listed below.";
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", narrow);
narrow();
