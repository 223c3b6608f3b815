import { InMemoryCache } from "@apollo/client";

export const cache = new InMemoryCache({
  dataIdFromObject: () => false,
  typePolicies: {
    CardsGame: { merge: true },
    DiceGame: { merge: true },
    Drd2Game: { merge: true },
    JadGame: { merge: true },
    RosaGame: { merge: true },
  },
});
