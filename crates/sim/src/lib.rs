//! The clock, the cities, their trade and the actions that change them.
