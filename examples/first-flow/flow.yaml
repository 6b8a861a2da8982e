name: First flow
comments: Makes up orders and sorts them by their total. It needs nothing outside Millrace.

steps:
  Make up orders:
    GenerateFlowFile:
      Custom Text: '{"id": ${nextInt()}, "total": ${random():mod(500)}}'
      Mime Type: application/json
    Run Schedule: 200 ms
    routes: {success: Read the total}

  Read the total:
    EvaluateJsonPath: {Destination: flowfile-attribute, total: $.total}
    routes: {matched: Sort by size, unmatched: Hold for review, failure: Hold for review}

  Sort by size:
    RouteOnAttribute:
      large: ${total:gt(400)}
    routes: {large: Hold for review, unmatched: Approve}

  Approve:
    UpdateAttribute: {status: approved}
    terminate: [success]

  Hold for review:
    UpdateAttribute: {status: held}
    comments: Stop this step to see the large orders queue up in front of it.
    terminate: [success]
