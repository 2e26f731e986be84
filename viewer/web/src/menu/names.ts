// Names for players who do not type one.

const moods = `Brave Bouncy Breezy Clever Cosy Daring Dizzy Eager Fancy Fluffy Fuzzy Giddy Happy
  Jolly Jumpy Lucky Merry Mighty Nimble Peppy Plucky Quick Shiny Silly Sleepy Snappy Speedy Sunny
  Swift Tiny Witty Zippy`.split(/\s+/);
const animals = `Badger Beaver Bison Bunny Camel Crab Dodo Duck Ferret Finch Fox Frog Gecko Goose
  Hippo Koala Lemur Llama Mole Moose Newt Otter Owl Panda Puffin Quokka Robin Seal Sloth Tiger
  Walrus Yak`.split(/\s+/);

/** Such as "Plucky Otter". */
export function anyPlayerName(): string {
  return [moods, animals].map((words) => words[Math.floor(Math.random() * words.length)]).join(" ");
}
