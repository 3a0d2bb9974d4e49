// Calls every operation through OpenAPI Generator's Java client.

import java.nio.file.Files;
import java.util.*;
import org.openapitools.client.*;
import org.openapitools.client.api.*;
import org.openapitools.client.api.ContestsApi.*;
import org.openapitools.client.api.PlayApi.*;
import org.openapitools.client.api.VariantsApi.*;
import org.openapitools.client.model.*;

public class CallEverything {
  static final String VARIANT = "3-never-thai-digital";

  public static void main(String[] arguments) throws Exception {
    var client = new ApiClient();
    client.updateBaseUri(arguments[0]);
    play(new PlayApi(client));
    contests(new ContestsApi(client));
    powerUps(new PlayApi(client), new VariantsApi(client));
    variants(new VariantsApi(client));
    service(new ServiceApi(client));
    texts(client);

    // A later release may add fields.
    var move = client.getObjectMapper().readValue("{\"tiles\": [1], \"added\": 1}", LegalMove.class);
    check(move.getTiles(), List.of(1));
  }

  static void check(Object actual, Object expected) {
    if (!Objects.equals(actual, expected)) throw new AssertionError(actual + ", not " + expected);
  }

  static List<Step> stuck() {
    return List.of(new Step().roll(2).tiles(List.of()));
  }

  static void play(PlayApi api) throws Exception {
    var opening = APIGetBestMoveRequest.newBuilder().open("all").dice(List.of(5, 4));
    check(api.getBestMove(opening.build()).getBest().getTiles(), List.of(9));
    var noMove = APIGetBestMoveRequest.newBuilder().open("9").roll(2);
    check(api.getBestMove(noMove.build()).getBest(), null);

    var queries = List.of(new BestMoveQuery().open(List.of(8)).roll(8), new BestMoveQuery());
    var results = api.getBestMoves(new BestMovesRequest().queries(queries)).getResults();
    check(results.get(0).at("/best/tiles/0").asInt(), 8);
    check(results.get(1).at("/error/status").asInt(), 422);

    var rows = APIGetLegalMovesRequest.newBuilder().variant("double_shutter").mask(256);
    var legal = api.getLegalMoves(rows.backOpen("1").roll(10).build());
    check(legal.getMoves().get(0).getBackTiles(), List.of(1));
    var odds = api.getOdds(APIGetOddsRequest.newBuilder().open("1,2,3").exact(true).build());
    check(odds.getExact().get("shut_probability"), "1/3");
    var spread = APIGetScoreDistributionRequest.newBuilder().open("1,2");
    check(api.getScoreDistribution(spread.build()).getMedian(), 2L);
    var ways = api.getStrategies(APIGetStrategiesRequest.newBuilder().open("9").roll(2).build());
    check(ways.getStrategies().get(0).getTiles(), null);
    var bot = APIGetBotChoicesRequest.newBuilder().open("1,2,3").roll(3).skill(50).seed(1L);
    check(api.getBotChoices(bot.build()).getChoices().get(0).getProbability(), 0.75);

    check(api.reviewTurn(new ReviewRequest().open("9").steps(stuck())).getFinalScore(), 9L);
    var entry = new PolicyEntry().open(List.of(false, true)).bestDiceCount(2);
    var policy = new EvaluateRequest().board(2).mask(2).payouts(Map.of("0", 36));
    var mistake = api.evaluatePolicy(policy.addPositionsItem(entry)).getMistakes().get(0);
    check(List.of(mistake.getPlayed(), mistake.getCost()), List.of(2, 5.0));
  }

  static void contests(ContestsApi api) throws Exception {
    var totals = List.of(5L, 5L);
    var match = APIPlayMatchRequest.newBuilder().open("all").totals(totals).roundsLeft(2);
    var series = APIPlaySeriesRequest.newBuilder().open("all").winsNeeded(2).wins(List.of(0, 1));
    var answers =
        List.of(
            api.playRound(APIPlayRoundRequest.newBuilder().open("all").scores(List.of(7L)).build()),
            api.playMatch(match.build()),
            api.playKnockout(APIPlayKnockoutRequest.newBuilder().open("all").totals(totals).build()),
            api.playSeries(series.build()),
            api.playLongGame(APIPlayLongGameRequest.newBuilder().shut("1").role(Role.OPENER).build()),
            api.playRace(APIPlayRaceRequest.newBuilder().open("all").rivals("1,2,5").build()),
            api.playDuel(APIPlayDuelRequest.newBuilder().open("all").roll(9).build()));
    for (var answer : answers) check(answer.getBasis(), Basis.OPTIMAL);

    var show = api.playHighRollers(APIPlayHighRollersRequest.newBuilder().open("1").build());
    check(show.getWinProbability(), 1.0);
    var played = new ContestReviewRequest().contest(ContestName.ROUND).scores(List.of(7L)).open("9");
    var review = api.reviewContest(played.addTurnsItem(new Turn().steps(stuck())));
    check(review.getWinProbabilities(), List.of(1.0, 0.0));
    var last = APIPlayRoundRequest.newBuilder().open("all").scores(List.of(7L)).explain(true);
    check(api.playRound(last.build()).getNeeds(), new Needs().toWin(6L).toShare(7L));
  }

  static void powerUps(PlayApi api, VariantsApi variants) throws Exception {
    var life = List.of(PowerUp.LIFE);
    var asked = APIGetBestMoveRequest.newBuilder().open("9").roll(2).held("all");
    var best = api.getBestMove(asked.powerUps(List.of(PowerUp.LIFE, PowerUp.WILD)).build()).getBest();
    check(best.getSpends(), Move.SpendsEnum.LIFE);
    check(best.getKeeps(), List.of(PowerUp.WILD));

    var turn = new ReviewRequest().open("9").powerUps(life).held(life);
    var saved = api.reviewTurn(turn.addStepsItem(stuck().get(0).spends(Step.SpendsEnum.LIFE)));
    check(saved.getKeeps(), List.of());

    var table = variants.getTableJson(VARIANT, TableObjective.SHUT, false, true, false, life);
    var spends = table.getPositions().get(9).getBestSpends();
    check(spends.get("1,6"), null);
    check(spends.get("6,6"), "life");
  }

  static void variants(VariantsApi api) throws Exception {
    check(api.listGames(false, true).getGames().get(0).getName(), "classic");
    var listed = APIListVariantsRequest.newBuilder().board(9).oneDie(OneDie.NEVER);
    check(api.listVariants(listed.build()).getVariants().size(), 12);
    check(api.getVariant(VARIANT, false, null).getMoves(), Moves.THAI);
    var table = api.getTableJson(VARIANT, TableObjective.SHUT, false, true, true, null);
    check(table.getPositions().get(1).getBestMoves().get("1,6"), List.of(1));
    var arrays = Files.readAllBytes(api.getTableNpz(VARIANT, TableObjective.SHUT, null).toPath());
    check(new String(arrays, 0, 2), "PK");
  }

  static void service(ServiceApi api) throws Exception {
    check(api.getHealth().getStatus(), "ok");
    check(api.getSpecJson().get("openapi"), "3.0.3");
    check(api.getMetrics().contains("shutbox_requests_total"), true);
  }

  // The client takes every text but text/plain for JSON, so an interceptor reads those first.
  static void texts(ApiClient client) throws Exception {
    var bodies = new ArrayList<String>();
    client.setResponseInterceptor(
        response -> bodies.add(new Scanner(response.body(), "UTF-8").useDelimiter("\\A").next()));
    new VariantsApi(client).getTableCsv(VARIANT, TableObjective.SHUT, null);
    var api = new ServiceApi(client);
    api.getSpecYaml();
    api.getDocsPage();
    api.getExplorerPage();
    api.getPageFile("explorer.css");
    var parts = List.of("mask,open", "openapi: 3", "<html", "<html", ".tile");
    for (int i = 0; i < parts.size(); i++) check(bodies.get(i).contains(parts.get(i)), true);
  }
}
