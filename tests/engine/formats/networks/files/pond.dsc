belief network "Pond"
node Season {
  type : discrete [ 3 ] = { "spring", "summer", "winter" };
  position : (60, 40);
}
node Pump {
  type : discrete [ 2 ] = { "on", "off" };
  position : (200, 40);
}
node Algae {
  name : "Algae growth";
  type : discrete [ 2 ] = { "thick", "thin" };
  position : (130, 120);
}
probability ( Season ) {
  0.2, 0.3, 0.5;
}
probability ( Pump ) {
  0.75, 0.25;
}
probability ( Algae | Season, Pump ) {
  (0, 0) : 0.2, 0.8;
  (0, 1) : 0.45, 0.55;
  (1, 0) : 0.6, 0.4;
  (1, 1) : 0.9, 0.1;
  (2, 0) : 0.01, 0.99;
  (2, 1) : 0.05, 0.95;
}
