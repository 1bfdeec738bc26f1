// A page cannot know when it will be read. Without this script it states its last instant; with it, it says so outright.
for (const notice of document.querySelectorAll("[data-valid-until]")) {
  const lapsed = Date.now() >= Date.parse(notice.dataset.validUntil) + 1000;
  notice.hidden = !(lapsed && notice.classList.contains("lapsed"));
}
