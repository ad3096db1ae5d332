// Added to each page by `retake web --serve`, and not shipped. It reloads the page when the game has
// been built anew, and says when that has failed.

{
  const served = /** @type {HTMLElement} */ (document.currentScript).dataset.build;
  const banner = document.body.appendChild(document.createElement("p"));
  banner.style.cssText = "position:fixed;inset:auto 0 0;z-index:2;margin:0;padding:8px;background:#a22;pointer-events:none";
  banner.textContent = "The new version does not build. The terminal says why.";
  banner.hidden = true;

  const look = async () => {
    const news = await fetch("/retake-news").then((answer) => answer.json()).catch(() => null);
    if (news && news.build !== served) return location.reload();
    banner.hidden = !news?.has_failed;
    setTimeout(look, news ? 500 : 5000);
  };
  look();
}
