#!/bin/sh
# Uses each command and option of the release. Never change it to suit a later one.
# program.txt is what the release printed.
try() {
  hashlife "$@" 2>/dev/null
  echo "$1 exits $?"
}
quietly() { try "$@" | tail -n 1; }

try run acorn -g 100 -o a.mc --checkpoint c.mc --checkpoint-every 9 --threads 2 --memory 256M --json
try run a.mc --until 5206 --output a.txt --format rle --timeout 600 --quiet --json
try run glider --generations 2^60 --rule HighLife --torus 9x8 -q --json
try run gosper-glider-gun -g 1e30 --json
try info acorn --json
quietly patterns --json

try analyse r-pentomino pulsar diehard xq4_6frc --timeout 600 --json
try analyze gosper-glider-gun --json
try analyse glider --torus 8x8 --json
try analyse glider --period 8 --json
try analyse acorn --max-generations 100 --json
try analyse diehard --csv
quietly analyse diehard --plot a.svg --log --report a.html

try series acorn -g 20 --every 10
try series acorn -g 100 --log --per-decade 1 --plot a.svg --json
try series acorn -g 5206 --peaks 1 --json

try convert glider - --crop 0,0,3,2 --rotate 90 --flip x --origin --shift 1,2 --format life106
try convert glider - --format apgcode
try random 8x3 --density 0.3 --seed 1 -o - --format csv
quietly render glider -o a.png --area 0,0,9,9 --size 99x99 --grid --theme dark
quietly render glider --output a.dat --format gif -g 4 --from 1 --step 2 --fps 5 --follow --cell-size 3
quietly render glider --play -g 1
quietly view --cell-size 4 --speed 9 --size 99x99 --port 0 --no-browser --help

try search --soups 5 --seed a --size 8x8 --density 0.4 --symmetry C2 --top 1 --database a.db --json
try search --polyominoes 4 --top 1 --json
quietly search --polyplets 3
quietly search --box 2x2

quietly run no-such-pattern -g 1
quietly run glider -g 1 -o no/such/folder.rle
quietly run 52513m --rule B34/S34 -g 1e9 --timeout 0.1
