// What turnmark wrote into this page.

export const data = JSON.parse(document.getElementById("data").textContent);
