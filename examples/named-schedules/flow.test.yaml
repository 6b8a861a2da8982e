# A test runs until idle, so a real trigger fires each of its schedules once, whatever the time.
real: [Tick]

cases:
  each schedule starts its own job:
    expect:
      Load changes/success: {attributes: {schedule: daytime}}
      Close the month/success: {attributes: {schedule: monthly}}
