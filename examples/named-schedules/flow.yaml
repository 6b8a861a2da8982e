name: Named schedules
comments: One trigger for "every three hours, not at night or on Saturdays, and at 8 on the 1st".

steps:
  Tick:
    GenerateFlowFile:
    Schedules: |
      daytime: every 3 hours except 22:00-06:00, SAT
      monthly: 0 0 8 1 * ?
    Schedule Time Zone: Europe/Berlin
    Overlap Policy: SKIP
    Missed Firings: FIRE_ONCE
    routes: {success: Which schedule}
  Which schedule:
    RouteOnAttribute: {monthly: "${schedule:equals('monthly')}"}
    routes: {monthly: Close the month, unmatched: Load changes}
  Close the month:
    LogMessage: {Log Message: "Closing the month, due ${schedule.time}"}
    terminate: [success]
  Load changes:
    LogMessage: {Log Message: "Loading changes, due ${schedule.time}"}
    terminate: [success]
