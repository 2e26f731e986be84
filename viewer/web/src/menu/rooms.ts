// Private rooms. Each is a name that nobody would guess, carried in the page's address.

export interface Invitation {
  readonly room: string;
  readonly game: string;
}

const moods = `brave bouncy breezy clever cosy daring dizzy eager fancy fluffy fuzzy giddy happy
  jolly jumpy lucky merry mighty nimble peppy plucky quick shiny silly sleepy snappy speedy sunny
  swift tiny witty zippy`.split(/\s+/);
const animals = `badger beaver bison bunny camel crab dodo duck ferret finch fox frog gecko goose
  hippo koala lemur llama mole moose newt otter owl panda puffin quokka robin seal sloth tiger
  walrus yak`.split(/\s+/);
/** None that is easily taken for another. */
const letters = [..."23456789abcdefghjkmnpqrstuvwxyz"];

function anyOf(choices: readonly string[]): string {
  return choices[crypto.getRandomValues(new Uint32Array(1))[0] % choices.length];
}

/** Such as "Plucky Otter". */
export function anyPlayerName(): string {
  return [moods, animals]
    .map((words) => anyOf(words).replace(/^./, (it) => it.toUpperCase()))
    .join(" ");
}

/** Such as "plucky-otter-7kq2m", which is one of 29 billion. */
export function newRoomName(): string {
  const tail = Array.from({ length: 5 }, () => anyOf(letters)).join("");
  return `${anyOf(moods)}-${anyOf(animals)}-${tail}`;
}

/** The room is empty if the address names none, and so is the game. */
export function invitationInAddress(): Invitation {
  const query = new URLSearchParams(location.search);
  return { room: query.get("room") ?? "", game: query.get("game") ?? "" };
}

/** For a friend. It has none of this player's own options, and never a ticket. */
export function linkTo(invitation: Invitation): string {
  return new URL(`?${new URLSearchParams({ ...invitation })}`, location.href).href;
}

/** So that loading the page again leads to the same room. */
export function putInAddress({ room, game }: Invitation): void {
  const address = new URL(location.href);
  address.searchParams.set("room", room);
  address.searchParams.set("game", game);
  history.replaceState(null, "", address);
}
