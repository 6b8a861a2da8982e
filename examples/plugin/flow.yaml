name: Cards
comments: Sorts payments by whether their card number can be right. CheckCardNumber comes from the plugin.

inputs:
  payments: {to: Check}
outputs: [accepted, rejected]

steps:
  Check:
    CheckCardNumber:
      Card Number: ${card}
    routes: {valid: accepted, invalid: rejected}
