[M2]
#R LifeHistory
1 1 2 0 6
1 0 0 3 4
2 1 2 0 1
3 0 3 3 0
