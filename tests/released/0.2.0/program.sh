#!/bin/sh
# Uses each command and option that the release added. Never change it to suit a later one.
# program.txt is what the release printed.
try() {
  hashlife "$@" 2>/dev/null
  echo "$1 exits $?"
}
quietly() { try "$@" | tail -n 1; }

mkdir -p rules in/deep
printf '@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n' >rules/Swap.rule
printf '1,0,0,0,0,2\n2,0,0,0,0,1\n' >>rules/Swap.rule
printf 'x = 1, y = 1, rule = Swap\nA!\n' >swap.rle

try run swap.rle --rules rules -g 3 --json
try run acorn -g 2^20 --method streams --json
# shellcheck disable=SC2016 # The dollar ends a row of cells.
try run 'x = 2, y = 2, rule = /2/3
2A$2B!' -g 9 --method plain --json
try run glider --rule LifeHistory -g 4 -o in/deep/marked.mc --json
try info in/deep/marked.mc --input-format macrocell --json
quietly convert in out/ --keep-folders --format mcell
try info out/deep/marked.mcl --json

try analyse r-pentomino pentadecathlon puffer-train spacefiller --mcps thorough --json
try analyse gosper-glider-gun --mcps none --json
try analyse swap.rle --rules rules --json
quietly analyse pulsar --infobox

try objects r-pentomino -g 1103 --only ships --area -300,-300,600,600 --max-period 30 --json
quietly objects r-pentomino -g 1103 --only block --limit 2 --timeout 600
try objects r-pentomino -g 1103 --only loaf -o - --format life106
try find glider gosper-glider-gun -g 300 --limit 2 --json
try find block gosper-glider-gun --exact --timeout 600 --json
try find block gosper-glider-gun --replace boat -o replaced.rle --json
try info replaced.rle --json

try search --catagolue D2_+1 --soups 3 --seed a --top 1 --json
try search --soups 9 --seed a --min-lifespan 500 --containing 'long boat' --top 1 -o hits.rle --json
try search --from replaced.rle --top 1 --memory 512M --json
try search --collide glider block --top 1 --json
try search --perturb block --cells 1 --margin 1 --top 1 --database a.db --json
try search --soups 3 --seed a --torus 20x20 --top 1 --json
try info soup:D8_1:k_abc7 --json

quietly find no-such-object glider
quietly objects glider --torus 8x8
quietly run swap.rle -g 1
