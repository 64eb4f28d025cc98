// Answers made-up requests. One of them takes far longer than the others.
let index = [];

function parseRequest(number) {
  let sum = 0;
  for (let i = 0; i < 200000; i++) sum = (sum * 31 + i + number) % 1000003;
  return sum;
}

function renderPage(seed) {
  let sum = seed;
  for (let i = 0; i < 300000; i++) sum = (sum * 17 + i) % 1000003;
  return sum;
}

function rebuildIndex() {
  index = [];
  for (let i = 0; i < 250000; i++) index.push((i * 7919) % 1000003);
  index.sort((a, b) => a - b);
}

function handleRequest(number) {
  if (number === 170) rebuildIndex();
  return renderPage(parseRequest(number));
}

let total = 0;
for (let number = 0; number < 300; number++) total += handleRequest(number);
console.log(total);
