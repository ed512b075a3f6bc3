/** Two walls, and a dead white stone on B9. */
export const FINISHED = "(;SZ[9]KM[6.5]PB[Ann]AB[ea:ei]AW[fa:fi][ba]PL[B];B[];W[])";
export const SHORT_GAME = "(;SZ[9]PW[Ben]WR[9k];B[ee];W[aa];B[eg];W[ia];B[cc];W[gg])";
/** Black kills with B19. */
export const PROBLEM = "(;SZ[19]AW[ab:db][da]AB[ac:ec][ea][eb]PL[B])";
export const BYO_YOMI = { main_ms: 60_000, overtime: { system: "byo-yomi", period_ms: 30_000, periods: 3 } };
