// Whatever comes from a file or the database goes into the page as text, never as markup.
import {Drawing, Projection} from './map.js';

const find = selector => document.querySelector(selector);
const count = number => number.toLocaleString('en');
const zoneForm = find('#zone');

let accounts = [];
let ownerDrawing = null;

async function request(path, type, body) {
  const response = await fetch(path, type && {method: 'POST', headers: {'Content-Type': type}, body});
  const answer = await response.json();
  if (!response.ok) {
    throw new Error(answer.detail ?? `The server answered ${response.status}.`);
  }
  return answer;
}

/** Runs one action at a time, and shows what it returns or throws. */
async function act(action) {
  const controls = [...document.querySelectorAll('select, input, button')];
  const focused = document.activeElement;
  const message = find('#message');
  controls.forEach(control => control.disabled = true);
  document.body.ariaBusy = 'true';
  try {
    message.textContent = await action() ?? '';
    message.className = '';
  } catch (error) {
    message.textContent = error.message;
    message.className = 'error';
  }
  controls.forEach(control => control.disabled = false);
  document.body.ariaBusy = 'false';
  focused.focus();
}

const chosen = (select, items) => items.find(item => String(item.id) === find(select).value);
const account = () => chosen('#account', accounts);

function offer(select, items, id = find(select).value) {
  find(select).replaceChildren(...items.map(item => new Option(item.name, item.id, false, String(item.id) === String(id))));
}

async function refresh(trackId) {
  accounts = await request('accounts');
  offer('#account', accounts);
  offer('#track', account()?.tracks ?? [], trackId);
  const track = chosen('#track', account()?.tracks ?? []);
  if (!track) {
    ownerDrawing = null;
    document.querySelectorAll('svg, .name, .summary, thead, tbody').forEach(part => part.replaceChildren());
    return;
  }
  const [points, stored] = await Promise.all([request(`tracks/${track.id}/points`), request(`tracks/${track.id}/stored`)]);
  const projection = new Projection(points.map(point => point.fix));
  showOwner(track, points, projection);
  showDatabase(stored, projection);
}

/** The stretches of consecutive points, within one segment, that pass the test. */
function stretches(points, test) {
  const found = [];
  points.forEach((point, i) => {
    if (test(point, i)) {
      const continues = i > 0 && test(points[i - 1], i - 1) && points[i - 1].segment === point.segment;
      continues ? found.at(-1).push(point) : found.push([point]);
    }
  });
  return found;
}

function showOwner(track, points, projection) {
  ownerDrawing = new Drawing(find('#owner svg'), projection);
  for (const zone of account().zones) {
    ownerDrawing.circle('cover', zone.coverCentre, zone.coverRadius);
    ownerDrawing.circle('zone', zone.centre, zone.radius);
  }
  const lines = test => stretches(points, test).map(stretch => stretch.map(point => point.fix));
  // A step into or out of a zone is drawn as confidential.
  ownerDrawing.lines('confidential', lines((point, i) => [points[i - 1], point, points[i + 1]].some(near => near?.confidential)));
  ownerDrawing.lines('public', lines(point => !point.confidential));
  account().zones.forEach(zone => ownerDrawing.dot('centre', zone.centre, 4));

  const start = track.startedAt && new Date(track.startedAt).toLocaleString('en-GB', {dateStyle: 'medium', timeStyle: 'short'});
  const minutes = Math.round(points.reduce((sum, point) => sum + point.fix.millis, 0) / 60000);
  const hidden = points.filter(point => point.confidential).length;
  find('#owner .name').textContent = start ? `${track.name} · ${start} · ${count(minutes)} min` : track.name;
  find('#owner .summary').textContent =
      `Confidential points: ${count(hidden)} of ${count(points.length)} (${Math.round(100 * hidden / points.length)}%).`;
}

function showDatabase({name, columns, rows}, projection) {
  const drawing = new Drawing(find('#database svg'), projection);
  drawing.lines('public', stretches(rows, row => row.position).map(stretch => stretch.map(row => row.position)));
  const isEdge = (row, i) => row.position && [rows[i - 1], rows[i + 1]].some(near => near && !near.position);
  rows.filter(isEdge).forEach(row => drawing.dot('edge', row.position, 4));

  const hidden = rows.filter(row => !row.position).length;
  find('#database .name').textContent = `name = ${name}`;
  find('#database .summary').textContent =
      `Rows in clear: ${count(rows.length - hidden)}. Rows with only identifiers: ${count(hidden)}.`;
  const first = Math.max(rows.findIndex(isEdge) - 2, 0);
  find('#database thead').replaceChildren(tableRow('th', columns, ''));
  find('#database tbody').replaceChildren(
      ...rows.slice(first, first + 5).map(row => tableRow('td', row.cells, row.position ? '' : 'confidential')));
}

function tableRow(tag, texts, className) {
  const row = Object.assign(document.createElement('tr'), {className});
  row.append(...texts.map(text => Object.assign(document.createElement(tag), {textContent: text ?? 'NULL'})));
  return row;
}

function draftedZone() {
  const {latitude, longitude, radius} = zoneForm.elements;
  return {centre: {latitude: latitude.valueAsNumber, longitude: longitude.valueAsNumber}, radius: radius.valueAsNumber};
}

function showDraft() {
  find('#owner .draft')?.remove();
  if (zoneForm.checkValidity()) {
    const {centre, radius} = draftedZone();
    ownerDrawing?.circle('draft', centre, radius);
  }
}

find('#account').addEventListener('change', () => act(refresh));
find('#track').addEventListener('change', () => act(refresh));

find('#file').addEventListener('change', ({target}) => target.files.length && act(async () => {
  const file = target.files[0];
  try {
    const tracks = await request(`accounts/${account().id}/tracks`, 'application/gpx+xml', file);
    await refresh(tracks[0].id);
    return `Imported ${tracks.length === 1 ? tracks[0].name : `${count(tracks.length)} tracks`}.`;
  } finally {
    target.value = '';
  }
}));

find('#owner svg').addEventListener('click', click => {
  if (ownerDrawing) {
    const {latitude, longitude} = ownerDrawing.positionOf(click);
    zoneForm.elements.latitude.value = latitude.toFixed(5);
    zoneForm.elements.longitude.value = longitude.toFixed(5);
    showDraft();
  }
});

zoneForm.addEventListener('input', showDraft);
zoneForm.addEventListener('submit', event => {
  event.preventDefault();
  act(async () => {
    const {points} = await request(`accounts/${account().id}/zones`, 'application/json', JSON.stringify(draftedZone()));
    zoneForm.reset();
    await refresh();
    return `The zone is added. Stored points that it made confidential: ${count(points)}.`;
  });
});

act(refresh);
