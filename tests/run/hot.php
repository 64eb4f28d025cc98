<?php
// For test-record-command.c: hot.php END
function grind() {
  $total = 0;
  for ($i = 0; $i < 2000000; $i++) $total = ($total * 3 + $i) % 1000003;
  return $total;
}

grind();
touch('ready');
if ($argv[1] === 'crash') throw new Exception('crash');
while ($argv[1] === 'never') grind();
echo "done\n";
exit(3);
