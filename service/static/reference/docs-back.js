// The way back leads to the explorer as this tab left it, with its game and its names.

document.querySelector("body > nav a").href = `./${sessionStorage.getItem("explorer") ?? ""}`;
