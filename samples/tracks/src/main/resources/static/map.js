// Draws on an SVG of 640 by 460. There are no tiles: asking for them would tell their server where the track is.

const WIDTH = 640, HEIGHT = 460, MARGIN = 36;
const METRES_PER_DEGREE = 111195;

const wrapped = degrees => ((degrees + 540) % 360) - 180;

/** A flat projection that fits the positions, also across the date line. */
export class Projection {
  constructor(positions) {
    const first = positions[0];
    const range = values => values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [360, -360]);
    const [south, north] = range(positions.map(position => position.latitude));
    const [west, east] = range(positions.map(position => wrapped(position.longitude - first.longitude)));
    this.latitude = (south + north) / 2;
    this.longitude = first.longitude + (west + east) / 2;
    this.narrowing = Math.max(Math.cos(this.latitude * Math.PI / 180), 0.01);
    this.pixelsPerDegree = Math.min(
        (WIDTH - 2 * MARGIN) / Math.max((east - west) * this.narrowing, 0.002),
        (HEIGHT - 2 * MARGIN) / Math.max(north - south, 0.002));
  }

  point({latitude, longitude}) {
    return [
      WIDTH / 2 + wrapped(longitude - this.longitude) * this.narrowing * this.pixelsPerDegree,
      HEIGHT / 2 - (latitude - this.latitude) * this.pixelsPerDegree];
  }

  position(x, y) {
    return {
      latitude: this.latitude - (y - HEIGHT / 2) / this.pixelsPerDegree,
      longitude: wrapped(this.longitude + (x - WIDTH / 2) / this.narrowing / this.pixelsPerDegree)};
  }

  pixels(metres) {
    return metres / METRES_PER_DEGREE * this.pixelsPerDegree;
  }
}

export class Drawing {
  /** Clears the SVG, and draws a grid with its scale. */
  constructor(svg, projection) {
    this.svg = svg;
    this.projection = projection;
    svg.replaceChildren();
    const decade = 10 ** Math.floor(Math.log10(50 / projection.pixels(1)));
    const metres = [1, 2, 5, 10].map(factor => factor * decade).find(length => projection.pixels(length) >= 50);
    const step = projection.pixels(metres);
    let grid = '';
    for (let at = 16; at < WIDTH; at += step) {
      grid += `M${at} 0V${HEIGHT}M0 ${HEIGHT - at}H${WIDTH}`;
    }
    this.add('path', 'grid', {d: grid});
    this.add('path', 'scale', {d: `M16 ${HEIGHT - 16}h${step}`});
    this.add('text', 'label', {x: 18, y: HEIGHT - 23}).textContent = metres < 1000 ? `${metres} m` : `${metres / 1000} km`;
  }

  /** Each line is a list of positions. One position alone makes a dot. */
  lines(kind, lines) {
    const path = line => 'M' + line.map(position => this.projection.point(position).map(at => at.toFixed(1))).join('L') + 'h0';
    this.add('path', kind, {d: lines.map(path).join('')});
  }

  circle(kind, centre, metres) {
    return this.dot(kind, centre, this.projection.pixels(metres));
  }

  dot(kind, position, r) {
    const [cx, cy] = this.projection.point(position);
    return this.add('circle', kind, {cx, cy, r});
  }

  positionOf(click) {
    const {x, y} = new DOMPoint(click.clientX, click.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return this.projection.position(x, y);
  }

  add(name, kind, attributes) {
    const element = document.createElementNS(this.svg.namespaceURI, name);
    Object.entries({class: kind, ...attributes}).forEach(([key, value]) => element.setAttribute(key, value));
    return this.svg.appendChild(element);
  }
}
