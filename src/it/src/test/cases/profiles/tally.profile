counted CountBehindAnInterface$Atlas
  count tally.users
  release drop
