// For test-record-command.c: hot.js END
function grind() {
  let total = 0;
  for (const start = Date.now(); Date.now() - start < 500;)
    for (let i = 0; i < 100000; i++) total = (total * 3 + i) % 1000003;
  return total;
}

const end = process.argv[2];
grind();
require('fs').writeFileSync('ready', '');
if (end === 'crash') throw new Error('crash');
while (end === 'never') grind();
console.log('done');
process.exitCode = 3;
