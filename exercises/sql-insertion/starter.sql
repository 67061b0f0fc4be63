SELECT * FROM village;
