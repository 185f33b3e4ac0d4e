/** A request that is begun again must throw the same dice, or the results that made it stop would come up too seldom. */

/** Gives a function that runs attempts, each with the same random bytes. */
export function withSameDice(): <Result>(attempt: () => Result) => Result {
  const drawn: Uint8Array[] = [];
  return (attempt) => {
    const draw = crypto.getRandomValues;
    let count = 0;
    crypto.getRandomValues = ((bytes: Uint8Array) => {
      if (drawn[count]?.length !== bytes.length)
        drawn[count] = draw.call(crypto, new Uint8Array(bytes.length)) as Uint8Array;
      bytes.set(drawn[count++]);
      return bytes;
    }) as typeof draw;
    try {
      return attempt();
    } finally {
      crypto.getRandomValues = draw;
    }
  };
}
