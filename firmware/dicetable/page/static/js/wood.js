// Paints a grain that repeats without a seam, for the styles to lay over any colour of wood.

const SIZE = 512;
const TURN = 2 * Math.PI;

export function paintGrain() {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const context = canvas.getContext("2d");
  const image = context.createImageData(SIZE, SIZE);
  let seed = 7;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const fibres = Array.from({ length: SIZE }, () => [random(), random() * TURN]);
  for (let row = 0; row < SIZE; row++) {
    for (let column = 0; column < SIZE; column++) {
      const [x, y] = [(column / SIZE) * TURN, (row / SIZE) * TURN];
      const bent = y + 0.09 * Math.sin(x + 2 * Math.sin(y)) + 0.03 * Math.sin(2 * x + 3 * y);
      const ring = (((bent / TURN) * 13 + 0.9 * Math.sin(3 * bent) + 20) % 1) ** 3;
      const [depth, phase] = fibres[Math.round((bent / TURN + 1) * SIZE) % SIZE];
      const fibre = depth * (0.6 + 0.4 * Math.sin(2 * x + phase));
      image.data.set([60, 25, 5, ring * 34 + fibre * 38 + random() * 8], (row * SIZE + column) * 4);
    }
  }
  context.putImageData(image, 0, 0);
  canvas.toBlob((blob) => {
    document.documentElement.style.setProperty("--grain", `url(${URL.createObjectURL(blob)})`);
  });
}
