name: Large payments
comments: LargePayments.java runs this flow inside a program.
parameters: {limit: 1000}

inputs: [payments]
chain: [payments, Read amount]

steps:
  Read amount:
    EvaluateJsonPath: {Destination: flowfile-attribute, amount: $.amount}
    routes: {matched: Sort, unmatched: unreadable, failure: unreadable}
  Sort:
    RouteOnAttribute:
      large: ${amount:gt(#{limit})}
    routes: {large: large}
    terminate: [unmatched]

outputs: [large, unreadable]
